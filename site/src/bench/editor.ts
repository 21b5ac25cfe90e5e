import type { SourceFile } from '../../../engine/compile/project.ts';
import { findFolds } from '../../../engine/course/folds.ts';
import type { Diagnostic } from '../../../engine/errors.ts';
import { cssVariable } from '../dom.ts';
import { monaco } from './monaco.ts';

export interface EditorEvents {
  onEdit(file: SourceFile): void;
  onRun(): void;
  /** Tab indents, so Escape is the keyboard's way out. */
  onLeave(): void;
}

export interface Place {
  file?: string;
  line?: number;
  column?: number;
}

type Model = monaco.editor.ITextModel;

/** A Monaco editor over a set of files, of which it shows one. */
export class Editor {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #events: EditorEvents;
  readonly #models = new Map<string, Model>();
  readonly #views = new WeakMap<Model, monaco.editor.ICodeEditorViewState | null>();
  #lineMarks: [Model, string[]][] = [];
  #replacing = false;

  constructor(container: HTMLElement, events: EditorEvents) {
    this.#events = events;
    this.#editor = monaco.editor.create(container, {
      model: null,
      ariaLabel: 'C++ source. Control or Command with Enter runs it. Escape leaves the editor.',
      automaticLayout: true,
      fontFamily: cssVariable('--sl-font-mono'),
      fontSize: 13,
      lineHeight: 20,
      padding: { top: 12, bottom: 12 },
      lineNumbersMinChars: 4,
      lineDecorationsWidth: 6,
      showFoldingControls: 'always',
      minimap: { enabled: false },
      guides: { indentation: false },
      overviewRulerLanes: 0,
      overviewRulerBorder: false,
      scrollBeyondLastLine: false,
      scrollBeyondLastColumn: 0,
      fixedOverflowWidgets: true,
      scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 10, useShadows: false },
    });
    const { KeyCode, KeyMod } = monaco;
    // Actions belong to one editor. A command would run whichever lab was opened last.
    this.#editor.addAction({
      id: 'hotloop.run',
      label: 'Run',
      keybindings: [KeyMod.CtrlCmd | KeyCode.Enter],
      run: events.onRun,
    });
    this.#editor.addAction({
      id: 'hotloop.leave',
      label: 'Leave the editor',
      keybindings: [KeyCode.Escape],
      precondition: '!findWidgetVisible && !editorHasMultipleSelections',
      run: events.onLeave,
    });
  }

  /** Makes the editor hold these files. A changed file keeps its history, so undo brings it back. */
  setFiles(files: SourceFile[], shown: string): void {
    this.#replacing = true;
    let replaced = false;
    for (const [name, model] of this.#models) {
      if (files.some((file) => file.name === name)) continue;
      model.dispose();
      this.#models.delete(name);
    }
    for (const { name, text } of files) {
      const model = this.#models.get(name) ?? this.#addModel(name, text);
      if (model.getValue() === text) continue;
      model.pushStackElement();
      model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
      model.pushStackElement();
      replaced ||= name === shown;
    }
    this.#replacing = false;
    this.#show(shown);
    if (replaced) this.#fold();
  }

  /** Puts the cursor at a place, unfolding it if need be. */
  focus({ file, line, column = 1 }: Place = {}): void {
    if (file) this.#show(file);
    if (line) {
      this.#editor.setPosition({ lineNumber: line, column });
      this.#editor.trigger('hotloop', 'editor.unfold', { selectionLines: [line - 1] });
      this.#editor.revealLineInCenterIfOutsideViewport(line);
    }
    this.#editor.focus();
  }

  /** Underlines and tints the lines that these messages are about, in place of any earlier ones. */
  mark(diagnostics: Diagnostic[]): void {
    for (const [model, ids] of this.#lineMarks)
      if (!model.isDisposed()) model.deltaDecorations(ids, []);
    this.#lineMarks = [];
    for (const [name, model] of this.#models) {
      const own = diagnostics.filter(({ file, line }) => file === name && line !== undefined);
      const markers = own.map((diagnostic) => toMarker(model, diagnostic));
      monaco.editor.setModelMarkers(model, 'compiler', markers);
      const errors = markers.filter(({ severity }) => severity === monaco.MarkerSeverity.Error);
      const options = { isWholeLine: true, className: 'error-line' };
      this.#lineMarks.push([
        model,
        model.deltaDecorations(
          [],
          errors.map((range) => ({ range, options })),
        ),
      ]);
      if (model === this.#editor.getModel() && errors[0]) {
        const selectionLines = errors.map(({ startLineNumber }) => startLineNumber - 1);
        this.#editor.trigger('hotloop', 'editor.unfold', { selectionLines });
        this.#editor.revealLineInCenterIfOutsideViewport(errors[0].startLineNumber);
      }
    }
  }

  #addModel(name: string, text: string): Model {
    const model = monaco.editor.createModel(text, 'cpp');
    model.setEOL(monaco.editor.EndOfLineSequence.LF);
    model.updateOptions({
      tabSize: 2,
      indentSize: 2,
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    });
    model.onDidChangeContent(() => {
      if (!this.#replacing) this.#events.onEdit({ name, text: model.getValue() });
    });
    this.#models.set(name, model);
    return model;
  }

  #show(name: string): void {
    const [current, wanted] = [this.#editor.getModel(), this.#models.get(name)];
    if (!wanted || wanted === current) return;
    if (current) this.#views.set(current, this.#editor.saveViewState());
    this.#editor.setModel(wanted);
    const view = this.#views.get(wanted);
    if (view) this.#editor.restoreViewState(view);
    else this.#fold();
  }

  #fold(): void {
    const selectionLines = findFolds(this.#editor.getValue()).map(({ start }) => start - 1);
    if (selectionLines.length === 0) return;
    this.#editor.setPosition({ lineNumber: 1, column: 1 });
    this.#editor.trigger('hotloop', 'editor.fold', { selectionLines, levels: 1 });
  }
}

function toMarker(model: Model, diagnostic: Diagnostic): monaco.editor.IMarkerData {
  const line = Math.min(diagnostic.line ?? 1, model.getLineCount());
  // Compilers count bytes, and the editor counts characters.
  const before = new TextEncoder()
    .encode(model.getLineContent(line))
    .slice(0, (diagnostic.column ?? 1) - 1);
  const column = new TextDecoder().decode(before).length + 1;
  const word = model.getWordAtPosition({ lineNumber: line, column });
  const [startColumn, endColumn] =
    diagnostic.column === undefined
      ? [model.getLineFirstNonWhitespaceColumn(line), model.getLineMaxColumn(line)]
      : [column, Math.max(word?.endColumn ?? 0, column + 1)];
  return {
    message: diagnostic.message,
    severity: monaco.MarkerSeverity[diagnostic.severity === 'error' ? 'Error' : 'Warning'],
    startLineNumber: line,
    endLineNumber: line,
    startColumn,
    endColumn,
  };
}
