"""The Python that runs in a guest's browser, under Pyodide. client/src/worker/ starts it."""
