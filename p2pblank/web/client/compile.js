// Has Pyodide compile the sources in a folder's jobs.zip. scripts/build_runtime.py runs it.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/folder", process.argv[2]);
pyodide.runPython(`
import importlib.util, marshal, pathlib, zipfile

UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552
with zipfile.ZipFile("/folder/jobs.zip") as jobs:
    for job in jobs.namelist():
        output, _, name = job.partition("/")
        is_library = not name.startswith(("p2pblank/", "sync/", "_pyodide/", "pyodide/"))
        without_docstrings = 2 if is_library else 0
        code = compile(jobs.read(job), name, "exec", dont_inherit=True, optimize=without_docstrings)
        pathlib.Path("/folder", output).write_bytes(UNCHECKED + marshal.dumps(code))
`);
