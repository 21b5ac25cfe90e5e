// The classroom's pages are made by its server, and work without this script. It keeps a form's
// contents when the server refuses them, and polls the parts of a page that are still changing.
import { element, find } from '../dom.ts';
import { holdPressesUntil } from '../startup/presses.ts';
import { send } from './send.ts';

const room = find(document, '.room');

room.addEventListener('submit', async (event) => {
  const form = event.target as HTMLFormElement;
  const { confirm: question, plain } = form.dataset;
  if (form.method !== 'post' || plain !== undefined) return;
  event.preventDefault();
  if (form.ariaBusy || (question && !confirm(question))) return;
  form.ariaBusy = 'true';
  form.querySelector('[role="alert"]')?.remove();
  const problem = await send(form.action, new FormData(form, event.submitter));
  if (!problem) return;
  form.ariaBusy = null;
  const alert = element('p', { class: 'room-note bad', role: 'alert' }, problem);
  form.append(alert);
  alert.scrollIntoView({ block: 'nearest' });
});

/** Polls a part of the page while it has `data-refresh`. If it disappears, the page reloads. */
function poll(part: HTMLElement, seconds: number): void {
  setTimeout(async () => {
    const response = document.hidden
      ? undefined
      : await fetch(location.href).catch(() => undefined);
    if (!response?.ok) return poll(part, seconds);
    const page = new DOMParser().parseFromString(await response.text(), 'text/html');
    const next = page.getElementById(part.id);
    if (!next) return location.reload();
    if (next.textContent !== part.textContent) part.replaceChildren(...next.childNodes);
    if (next.dataset.refresh) poll(part, Number(next.dataset.refresh));
  }, seconds * 1000);
}

for (const part of room.querySelectorAll<HTMLElement>('[data-refresh]')) {
  poll(part, Number(part.dataset.refresh));
}
for (const input of room.querySelectorAll<HTMLInputElement>('input[name="time_zone"]')) {
  input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}
for (const input of room.querySelectorAll<HTMLInputElement>('input[data-select]')) {
  input.onfocus = () => input.select();
}
// The Back button can bring a page back as it was left: out of date, with its form still busy.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());

const assignment = room.querySelector<HTMLElement>('[data-assignment]');
if (assignment) {
  void holdPressesUntil(
    import('./assignment.ts').then(({ openAssignment }) => openAssignment(assignment)),
  );
}
