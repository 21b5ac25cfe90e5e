export type ErrorStatus = 400 | 401 | 403 | 404 | 409 | 413 | 429 | 507;

/** A request that cannot be met, with the reason in words for whoever made it. */
export class RequestError extends Error {
  readonly status: ErrorStatus;

  constructor(message: string, status: ErrorStatus = 400) {
    super(message);
    this.status = status;
  }
}

/** The same for what is not there and what is someone else's, so that it gives nothing away. */
export const notFound = (): RequestError =>
  new RequestError('There is no such page in your classes.', 404);
