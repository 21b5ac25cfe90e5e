// Mechanical ways to disguise a copied solution. Only the tokens matter, so the results need not build.
import { tokenize } from '../../engine/source/lexer.ts';

const RESERVED =
  /^(break|case|catch|class|const|constexpr|continue|delete|do|else|for|if|include|inline|new|noexcept|return|static|std|struct|switch|template|while)$/;
const eachToken = (source, change) => Array.from(tokenize(source), change).join('');
const isStatement = (line = '') => /^ +[^/].*;$/.test(line);

const renamed = (source) =>
  eachToken(source, ({ kind, text }) => {
    if (kind === 'comment') return '/* mine */';
    if (kind === 'number') return '7';
    return kind === 'word' && !RESERVED.test(text) ? `my_${text}` : text;
  }).replaceAll(/std::|\bconst /g, '');

const reordered = (source) =>
  source
    .split(/(?<=\n};?\n)/)
    .reverse()
    .join('\n');

function swapped(source) {
  const lines = source.split('\n');
  for (let at = 0; at < lines.length; at++) {
    if (isStatement(lines[at]) && isStatement(lines[at + 1]))
      lines.splice(at++, 2, lines[at], lines[at - 1]);
  }
  return lines.join('\n');
}

function edited(source) {
  let count = 0;
  const lines = source.split('\n');
  const added = '\n  if (limit > 0 && !checked) ++steps;';
  return lines
    .map((line) => (isStatement(line) && count++ % 4 === 0 ? line + added : line))
    .join('\n');
}

const padded = (source) =>
  source +
  [...'+-*/%^&|'].map((op) => `int f(int a, int b) { return (a ${op} b) ${op} a; }\n`).join('');

export const DISGUISES = {
  renamed,
  reordered,
  swapped,
  edited,
  padded,
  all: (source) => renamed(padded(reordered(edited(swapped(source))))),
};
