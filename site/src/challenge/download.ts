import { practiceProject } from '../../../engine/grade/projects.ts';
import { downloadCmakeProject } from '../native/cmake-download.ts';
import type { PageChallenge } from '../workbench/subject.ts';

const practiceAdvice = (id: string): string => `
For a practice score with your own compiler, run this in Hotloop's folder:

\`\`\`sh
npx hotloop grade ${id} PATH/TO/THIS/FOLDER --native
\`\`\`

Without \`--native\`, it is graded as an instructor would grade it.
`;

const readmeFor = ({ id, manifest, modules }: PageChallenge): string => `# ${manifest.title}

Your code is \`src/solution.cpp\`. You need CMake 3.20 or later, and GCC or Clang.

\`\`\`sh
cmake -S . -B build
cmake --build build --parallel 4
build/program
\`\`\`

That runs the public tests, and then the workload for a few seconds, which is long enough for a
profiler.
${modules ? practiceAdvice(id) : ''}`;

export function downloadChallenge(challenge: PageChallenge, source: string): void {
  const name = challenge.id.replace(/^.*\//, '');
  downloadCmakeProject(practiceProject(challenge, source), { name, readme: readmeFor(challenge) });
}
