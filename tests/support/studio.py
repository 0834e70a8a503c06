"""Studios to test: in this process, or in one of their own on a free loopback port."""

import contextlib
import resource
import subprocess
import sys
import warnings

import pcg

from . import outside


class Calls:
    """What a page or a game would ask of a studio, through the client `http`."""

    def call(self, method, path, **body):
        response = self.http.request(method, path, json=body or None)
        assert response.status_code == 200, response.text
        return response.json()

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, **body):
        return self.call("POST", path, **body)

    def mark(self, level, **marks):
        return self.call("PATCH", f"levels/{level['id']}", **marks)

    def wait(self, news):
        """How a search ended."""
        while "job" in news:
            news = self.get(f"jobs/{news['job']}")
        return news

    def generation(self, path="generations", **body):
        """Run a search that makes a generation, and fetch that."""
        news = self.wait(self.post(path, **body))
        assert "result" in news, news
        return self.get(f"generations/{news['result']['generation']}")

    def content(self, level):
        return self.get(f"levels/{level['id']}")["content"]


class Studio(Calls):
    def __init__(self, folder, *args):
        httpx = outside.module("httpx")
        command = [sys.executable, "-m", "pcg", "studio", *map(str, args)]
        self.process = subprocess.Popen(
            [*command, "--port", "0", "--no-browser"], cwd=folder, stdout=subprocess.PIPE, text=True
        )
        self.url = self.process.stdout.readline().strip()
        assert self.url, "the studio did not start"
        self.http = httpx.Client(base_url=self.url + "api", timeout=120, trust_env=False)

    def cap(self, megabytes=1024, seconds=60):
        """As `outside.refusal` does for a command: past this memory or CPU time, it dies."""
        resource.prlimit(self.process.pid, resource.RLIMIT_DATA, (megabytes << 20,) * 2)
        resource.prlimit(self.process.pid, resource.RLIMIT_CPU, (seconds,) * 2)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """It is always killed, so every test that starts it again also tests recovery."""
        self.http.close()
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class InProcess(Calls, contextlib.ExitStack):
    """The same routes with no socket. An error that they do not expect is raised to the caller."""

    def __init__(self, recipe, db):
        with warnings.catch_warnings(action="ignore"):  # It would prefer another HTTP client.
            from starlette.testclient import TestClient

        from pcg.cli.studio.app import application
        from pcg.verbs import studio

        super().__init__()
        store = studio.Store(db, studio.Project(pcg.Recipe.of(recipe)))
        self.callback(store.close)
        self.http = TestClient(application(studio.Studio(store), 80), "http://localhost/api")


@contextlib.contextmanager
def browser():
    with outside.module("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=outside.program("chromium"))
