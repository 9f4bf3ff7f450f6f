// One of the site's own files. A failure names it.
export async function fetchFile(path: string | URL, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(path, { signal }).catch(() => undefined);
  if (response?.ok === true) return response;
  const reason = response ? `the server answered ${response.status}` : "the network failed";
  throw new Error(`cannot fetch ${String(path)}: ${reason}.`);
}

export async function fetchJson(path: string | URL): Promise<unknown> {
  return (await fetchFile(path)).json();
}
