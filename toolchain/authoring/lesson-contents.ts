// Parses a lesson's MDX, with the parser that Astro uses, for what `hotloop check` asks of it.
import { type MdastNode, mdxToMdast } from 'satteri';
import { invalidFile } from '../../engine/node/json-file.ts';

/** A use of a component, such as `<Lab id="ch05/false-sharing" />`. */
export interface ComponentUse {
  name: string;
  /** The attributes whose values are plain strings. */
  attributes: Record<string, string>;
}

export interface LessonContents {
  components: ComponentUse[];
  /** The language of each code fence that names one. */
  fenceLanguages: string[];
}

function withDescendants(node: MdastNode): MdastNode[] {
  const children: MdastNode[] = 'children' in node ? node.children : [];
  return [node, ...children.flatMap(withDescendants)];
}

function componentUse(node: MdastNode): ComponentUse[] {
  if (node.type !== 'mdxJsxFlowElement' && node.type !== 'mdxJsxTextElement') return [];
  const attributes = node.attributes.flatMap((attribute) =>
    attribute.type === 'mdxJsxAttribute' && typeof attribute.value === 'string'
      ? [[attribute.name, attribute.value]]
      : [],
  );
  return [{ name: node.name ?? '', attributes: Object.fromEntries(attributes) }];
}

/** `file` names the lesson in the error that invalid MDX gives. */
export function lessonContents(file: string, text: string): LessonContents {
  let nodes: MdastNode[];
  try {
    nodes = withDescendants(mdxToMdast(text, { position: false }));
  } catch (error) {
    throw invalidFile(file, error);
  }
  return {
    components: nodes.flatMap(componentUse),
    fenceLanguages: nodes.flatMap((node) => (node.type === 'code' && node.lang) || []),
  };
}
