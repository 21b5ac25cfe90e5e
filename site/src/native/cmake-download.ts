import { strToU8, zipSync } from 'fflate';
import {
  cmakeProject,
  DATA_FOLDER,
  type OwnProject,
  projectName,
} from '../../../engine/native/cmake.ts';
import type { Project } from '../../../engine/source/project.ts';
import { saveFile } from '../dom.ts';

const texts = import.meta.glob<string>(
  '../../../wasm-kernels/runtime/harness/{CMakeLists.txt,include/**,lab/**,src/**,native/**}',
  { query: '?raw', import: 'default', eager: true },
);
const harness = Object.entries(texts).map(([path, text]) => {
  return { name: path.replace(/^.*?\/harness\//, ''), text };
});

export function downloadCmakeProject(project: Project, own?: OwnProject): void {
  const folder = own?.name ?? projectName(project);
  const files = cmakeProject(project, harness, own);
  const zip = zipSync(
    Object.fromEntries([
      ...files.map(({ name, text }) => [`${folder}/${name}`, strToU8(text)]),
      ...(project.data ?? []).map(({ name, bytes }) => [`${folder}/${DATA_FOLDER}/${name}`, bytes]),
    ]),
  );
  saveFile(`${folder}.zip`, new Blob([new Uint8Array(zip)], { type: 'application/zip' }));
}
