// The compiler's files, which the site serves gzipped, and the browser keeps in its cache storage.
import { fetchFile, fetchJson } from "../fetch.ts";

// compiler/manifest.json
export interface Manifest {
  files: Record<string, { path: string; bytes: number }>; // a path changes with its contents
}

const cacheName = "assay/compiler/1";

// Private windows and insecure pages may have no cache storage.
async function openCache(): Promise<Cache | undefined> {
  return "caches" in globalThis ? caches.open(cacheName).catch(() => undefined) : undefined;
}

export class CompilerFiles {
  private readonly folder: string;
  private readonly files: Manifest["files"];

  private constructor(folder: string, { files }: Manifest) {
    this.folder = folder;
    this.files = files;
  }

  static async list(folder: string): Promise<CompilerFiles> {
    return new CompilerFiles(folder, (await fetchJson(`${folder}manifest.json`)) as Manifest);
  }

  async bytesToFetch(): Promise<number> {
    const cache = await openCache();
    let total = 0;
    for (const { path, bytes } of Object.values(this.files))
      if ((await cache?.match(this.folder + path)) === undefined) total += bytes;
    return total;
  }

  // Every file by its name, still gzipped.
  async fetchAll(onBytes: (done: number, total: number) => void): Promise<Map<string, Blob>> {
    const [cache, total] = await Promise.all([openCache(), this.bytesToFetch()]);
    let done = 0;
    const fetchOne = async (url: string) => {
      const cached = await cache?.match(url);
      if (cached !== undefined) return cached.blob();
      const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform: (chunk, next) => {
          onBytes((done += chunk.length), total);
          next.enqueue(chunk);
        },
      });
      const { body } = await fetchFile(url);
      const blob = await new Response(body?.pipeThrough(counter)).blob().catch(() => {
        throw new Error(`cannot fetch ${url}: the download broke off.`);
      });
      await cache?.put(url, new Response(blob)).catch(() => undefined);
      return blob;
    };
    const urls = Object.entries(this.files).map(([name, { path }]) => [name, this.folder + path]);
    for (const { url } of (await cache?.keys()) ?? []) {
      const isOutdated = url.startsWith(this.folder) && !urls.flat().includes(url);
      if (isOutdated) await cache?.delete(url);
    }
    const fetching = urls.map(
      async ([name = "", url = ""]) => [name, await fetchOne(url)] as const,
    );
    return new Map(await Promise.all(fetching));
  }
}
