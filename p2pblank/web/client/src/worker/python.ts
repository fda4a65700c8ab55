// Starts Pyodide, and gives it the module `browser`, which is all that it can reach outside.

import loadAutomerge, * as automerge from "automerge-wasm";
import { loadPyodide } from "pyodide";
import { info } from "../../node_modules/pyodide/pyodide-lock.json";
import { bytesOf, type PythonBytes } from "./bytes";
import { blobs, takenPhoto } from "./photos";
import type { Rows } from "./rows";
import { sodium } from "./sodium";

const FOLDER = `${location.origin}/runtime/`;
const OWN_CODE = "/lib/p2pblank.zip";
const DOWNLOADS = 4;

export async function startPython(rows: Rows, progress: (part: number) => void) {
  countDownloads(progress);
  const [pyodide, ownCode, callSodium] = await Promise.all([
    loadPyodide({
      indexURL: FOLDER,
      stdLibURL: `${FOLDER}python.zip`,
      lockFileContents: JSON.stringify({ info, packages: {} }),
      packageBaseUrl: FOLDER,
    }),
    fetch(`${FOLDER}p2pblank.zip`).then((response) => response.arrayBuffer()),
    sodium(),
    loadAutomerge({ module_or_path: fetch(`${FOLDER}automerge.wasm`) }),
  ]);
  const write = (path: string, bytes: Uint8Array) =>
    pyodide.FS.writeFile(path, bytes, { canOwn: true } as object);
  write(OWN_CODE, new Uint8Array(ownCode));
  pyodide.registerJsModule("browser", {
    automerge,
    blobs,
    rows,
    takenPhoto,
    sodium: callSodium,
    writeFile: (path: string, bytes: PythonBytes) => write(path, bytesOf(bytes)),
    fetchSeldom(path: string) {
      if (pyodide.FS.analyzePath(path).exists) return true;
      const bytes = fetchAtOnce(`${FOLDER}seldom.zip`);
      if (bytes) write(path, bytes);
      return Boolean(bytes);
    },
  });
  pyodide.pyimport("sys").path.append(OWN_CODE);
  pyodide.pyimport("p2pblank.web.worker.boot").boot();
  return pyodide;
}

/** Pyodide fetches its own files, and tells nobody how far it has got. */
function countDownloads(progress: (part: number) => void): void {
  const plain = self.fetch;
  let [started, all, done] = [0, 0, 0];
  const count = async (response: Response) => {
    all += Number(response.headers.get("Unpacked-Length"));
    started += 1;
    const reader = response.body?.getReader();
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      done += piece.value.length;
      if (started >= DOWNLOADS) progress(done / all);
    }
  };
  self.fetch = async (...request) => {
    const response = await plain(...request).catch(fail);
    count(response.ok ? response.clone() : fail()).catch(fail);
    return response;
  };
}

/** Pyodide would swallow an error that was only thrown. */
function fail(): never {
  const error = new Error("Not all of the game could be fetched from the laptop.");
  reportError(error);
  throw error;
}

/** An import cannot wait. */
function fetchAtOnce(url: string): Uint8Array | null {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? new Uint8Array(request.response) : null;
}
