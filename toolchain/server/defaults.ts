// These are apart from the server, which takes a while to load, because every command needs them.
export const DEFAULT_PORT = 4321;
export const LOOPBACK = '127.0.0.1';
