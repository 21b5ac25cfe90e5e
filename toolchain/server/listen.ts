import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { HotloopError, messageOf } from '../../engine/errors.ts';
import { LOOPBACK } from './defaults.ts';

export interface Listening {
  server: Server;
  origin: string;
}

/**
 * Port 0 takes any free port. A busy port is an error, and the next one is not tried: the browser
 * keeps saved work for each port, so the learner's edits would seem to have gone.
 */
export async function listen(app: Hono, port: number, host = LOOPBACK): Promise<Listening> {
  const server = createServer(getRequestListener(app.fetch));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const busy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const message = busy
      ? `Port ${port} is in use, perhaps by Hotloop itself. Stop that, or choose another port: ` +
        `npm start -- --port ${port + 1}`
      : `Cannot listen on ${host}, port ${port}: ${messageOf(error)}`;
    throw new HotloopError('setup', message);
  }
  const name = [LOOPBACK, '0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  const { port: bound } = server.address() as AddressInfo;
  return { server, origin: `http://${name.includes(':') ? `[${name}]` : name}:${bound}` };
}
