// Packs text for a URL: compresses it with zlib, then encodes it as URL-safe Base64.
import { fromBase64, toBase64 } from '../../../engine/source/base64.ts';

export async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Throws a RangeError as soon as the text passes the limit, which stops a decompression bomb. */
export async function unpack(packed: string, maxBytes: number): Promise<string> {
  const bytes = fromBase64(packed.replaceAll('-', '+').replaceAll('_', '/'));
  // The input is fed in small pieces, because each is expanded whole before the limit is checked.
  const pieces = new ReadableStream<BufferSource>({
    start(controller) {
      for (let at = 0; at < bytes.length; at += 1024)
        controller.enqueue(bytes.slice(at, at + 1024));
      controller.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream('deflate')).getReader();
  const decoder = new TextDecoder();
  let text = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    text += decoder.decode(read.value, { stream: true });
    if (text.length > maxBytes) throw new RangeError('The text is too long.');
  }
  return text;
}
