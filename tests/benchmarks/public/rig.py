"""Opens a packed game on a display of its own, and collects what the game says of its board."""

import json
import os
import re
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PROBES = Path(__file__).parent / "probes"
CHROMIUM = [
    *("chromium", "--test-type", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--disable-features=Translate"),
    *("--window-position=60,20", "--window-size=1200,1000", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
    *["--no-sandbox"] * (os.geteuid() == 0),
]
OPENING_SECONDS, SETTLING_SECONDS = 60, 2.5


class Pages(SimpleHTTPRequestHandler):
    def do_GET(self):
        page = Path(self.translate_path(self.path))
        page = page / "index.html" if self.path.split("?")[0].endswith("/") else page
        if page.suffix not in (".html", ".htm") or not page.is_file():
            return super().do_GET()
        text = page.read_bytes()
        after = re.search(rb"(?i)<!doctype[^>]*>|\A", text.lstrip(b"\xef\xbb\xbf \r\n\t"))
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        return self.wfile.write(after.string[: after.end()] + self.server.script + after.string[after.end() :])

    def do_POST(self):
        if self.path == "/__truth":
            with self.server.log.open("ab") as log:
                log.write(self.rfile.read(int(self.headers["Content-Length"])) + b"\n")
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


class Rig(ExitStack):
    def __init__(self, folder, out):
        super().__init__()
        self.folder, self.out = folder.resolve(), out.resolve()
        self.spec = json.loads((folder / "spec.json").read_text())
        self.log = self.out / "truth.jsonl"
        self.env = {**os.environ, "SCREENBOT_HOME": str(self.out / "home"), "TRUTH_LOG": str(self.log)}

    def open(self):
        self.out.mkdir(parents=True, exist_ok=True)
        self.log.write_text("")
        self.scratch = self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        screen = ("-nolisten", "tcp", "-noreset", "-screen", "0", "1400x1050x24")
        server = self.start("Xvfb", "-displayfd", "1", *screen, stdout=subprocess.PIPE)
        self.env["DISPLAY"] = ":" + server.stdout.readline().strip()
        self.start("openbox")
        self._wait_for("get_num_desktops")
        self._open_page() if "page" in self.spec else self._open_program()
        self._wait_for("search", "--onlyvisible", "--name", re.escape(self.spec["window"]))
        time.sleep(SETTLING_SECONDS)

    def start(self, *command, **options):
        options = {"env": self.env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, text=True, start_new_session=True, **options)
        self.callback(self._end, process)
        return process

    def act(self, action):
        """`click X Y`, `wait SECONDS`, `type TEXT`, `key NAME` or `scroll X Y NOTCHES`."""
        verb, _, rest = action.partition(" ")
        words = rest.split()
        point = ["mousemove", *words[:2], "sleep", "0.3", "click"]
        known = {"click": [*point, "1"], "scroll": [*point, "--repeat", words[-1], "5"], "wait": ["sleep", rest]}
        subprocess.run(["xdotool", *known.get(verb, [verb, rest])], env=self.env, check=True)
        time.sleep(0.9)

    def photograph(self, path):
        subprocess.run(["import", "-silent", "-window", "root", "-depth", "8", f"png24:{path}"], env=self.env)

    def events(self, since=0):
        events = [json.loads(line) for line in self.log.read_text().split("\n")[:-1]]
        return sorted((event for event in events if event["time"] >= since), key=lambda event: event["time"])

    def board(self):
        return next((event["board"] for event in reversed(self.events()) if "board" in event), None)

    def _open_page(self):
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Pages, directory=self.folder / "src"))
        script = (self.folder / "truth.js").read_bytes() + b";\n" + (PROBES / "page.js").read_bytes()
        server.log, server.script = self.log, b"<script>" + script + b"</script>"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.callback(server.shutdown)
        address = f"http://127.0.0.1:{server.server_port}/{self.spec['page']}"
        self.start(*CHROMIUM, f"--user-data-dir={self.scratch}", address)

    def _open_program(self):
        env = {**self.env, "HOME": self.scratch, "GAME": str(self.folder), "PROBES": str(PROBES)}
        env |= {"SDL_AUDIODRIVER": "dummy", "LANG": "C.UTF-8"}
        errors = self.enter_context((self.out / "game.log").open("w"))
        self.start("sh", "-c", self.spec["cmd"], env=env, cwd=self.folder / "src", stderr=errors)

    def _wait_for(self, *query):
        deadline = time.time() + OPENING_SECONDS
        while subprocess.run(["xdotool", *query], env=self.env, capture_output=True).returncode:
            if time.time() > deadline:
                raise TimeoutError(f"waited in vain for {query}; see {self.out}")
            time.sleep(0.2)

    @staticmethod
    def _end(process):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL if process.args[0] != "Xvfb" else signal.SIGTERM)
        process.wait()
