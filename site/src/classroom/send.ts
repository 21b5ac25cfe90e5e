const NO_ANSWER =
  'The server did not answer, so this may not have been stored. Try again: for a submission, ' +
  'that never costs a second attempt.';

/** Posts a form and goes to the next page. On failure it stays, and resolves to the message. */
export async function send(address: string, body: FormData): Promise<string | undefined> {
  try {
    const headers = { Accept: 'application/json' };
    const answer = await (await fetch(address, { method: 'POST', body, headers })).json();
    if (answer.error) return answer.error.message;
    location.assign(answer.location);
    return undefined;
  } catch {
    return NO_ANSWER;
  }
}
