import type { Platform } from '../../../engine/report/claims.ts';

const versionOf = (name: string): string | undefined =>
  navigator.userAgent.match(new RegExp(`${name}/(\\d+)`))?.[1];

function identify(): { runner: Platform['runner']; name: string } {
  if (versionOf('Firefox')) return { runner: 'firefox', name: `Firefox ${versionOf('Firefox')}` };
  if (versionOf('Chrome')) return { runner: 'chromium', name: `Chromium ${versionOf('Chrome')}` };
  // WebKitGTK also calls itself Safari, with a made-up version. Other browsers on iOS give none.
  const safari = !/Linux|X11/.test(navigator.userAgent) && versionOf('Version');
  return { runner: 'webkit', name: safari ? `Safari ${safari}` : 'WebKit' };
}

/** Such as "Firefox 153". Edge and Chrome are Chromium, as far as speed goes. */
export function browserName(): string {
  return identify().name;
}

/** Browsers on ARM Macs claim to be on Intel. But x86 alone gives a new NaN its sign bit. */
function isX86(): boolean {
  const floats = new Float32Array([Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY]);
  floats[0] = (floats[0] ?? 0) - (floats[1] ?? 0);
  return (new Int32Array(floats.buffer)[0] ?? 0) < 0;
}

export function browserPlatform(): Platform {
  return { runner: identify().runner, processor: isX86() ? 'x86' : 'arm' };
}
