import { fileURLToPath } from 'node:url';

const name = process.platform === 'win32' ? 'steersman.exe' : 'steersman';

/** Where the package has the binary for this machine. */
export const binary = fileURLToPath(new URL(`../../bin/${process.platform}-${process.arch}/${name}`, import.meta.url));
