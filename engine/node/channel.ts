// Splits what a native harness writes into its lines of text and its frames.
import { type Frame, isFrame, isFrameLength } from '../harness/frames.ts';
import { LIMITS } from '../limits.ts';

/** Malformed data is passed on as an empty line, which the session reports as a protocol error. */
export function channelReader(
  onLine: (text: string) => void,
  onFrame: (frame: Frame) => void,
): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let length = 0;
  /** Until there are this many bytes, there is no point in joining the chunks. */
  let needed = 1;

  return (chunk) => {
    chunks.push(chunk);
    length += chunk.length;
    if (length < needed) return;
    let bytes = Buffer.concat(chunks);
    for (needed = 1; bytes.length >= needed; ) {
      let end = bytes.indexOf('\n') + 1;
      if (isFrame(bytes)) end = bytes.length < 8 ? 0 : bytes.readUInt32LE(4);
      const isMalformed = isFrame(bytes)
        ? bytes.length >= 8 && !isFrameLength(end)
        : end === 0 && bytes.length > LIMITS.messageBytes;
      if (isMalformed) {
        onLine('');
        bytes = Buffer.alloc(0);
      } else if (end === 0 || end > bytes.length) {
        needed = Math.max(end, bytes.length + 1);
      } else {
        if (isFrame(bytes)) onFrame(new Uint8Array(bytes.subarray(0, end)));
        else onLine(bytes.toString('utf8', 0, end - 1));
        bytes = bytes.subarray(end);
      }
    }
    [chunks, length] = [[bytes], bytes.length];
  };
}
