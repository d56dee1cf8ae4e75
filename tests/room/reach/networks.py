"""A laptop and a phone on one Wi-Fi: two network namespaces, with no way out, that end with the test."""

import ast
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from tests.room.devices import wait_until
from tests.room.reach.programs import ROOT

LAPTOP, PHONE = "192.168.77.10", "192.168.77.20"
# Runs each line that it is sent, and answers with the value of an expression, or with the error.
INTERPRETER = """
import ast, sys
names = {}
print("ready", flush=True)
for line in sys.stdin:
    *statements, last = ast.parse(ast.literal_eval(line)).body
    if not isinstance(last, ast.Expr):
        statements, last = [*statements, last], ast.parse("None").body[0]
    try:
        exec(compile(ast.Module(statements, []), "cell", "exec"), names)
        answer = None, eval(compile(ast.Expression(last.value), "cell", "eval"), names)
    except Exception as error:
        answer = f"{type(error).__name__}: {error}", None
    print(repr(answer), flush=True)
"""


class Failed(Exception):
    """An exception on the other machine."""


class Machine:
    """A Python process in a network namespace of its own."""

    def __init__(self, process):
        self.process = process
        self.enter = ["nsenter", f"--target={process.pid}", "--user", "--net", "--preserve-credentials"]

    def run(self, code):
        print(repr(code), file=self.process.stdin, flush=True)
        error, value = ast.literal_eval(self.process.stdout.readline())
        if error:
            raise Failed(error)
        return value

    def ip(self, *commands):
        subprocess.run([*self.enter, "ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)

    def plug(self, name, address):
        """Adds an interface that leads to nobody."""
        self.ip(
            f"link add {name} type veth peer name {name}-end",
            f"address add {address}/24 dev {name}",
            f"link set {name}-end up",
        )
        self.bring_up(name)

    def bring_up(self, name):
        self.ip(f"link set {name} up")
        wait_until(lambda: b"state UP" in subprocess.check_output([*self.enter, "ip", "link", "show", name]))


@contextmanager
def _machine(*unshare):
    command = [*unshare, sys.executable, "-c", INTERPRETER]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        assert process.stdout.readline() == "ready\n"
        machine = Machine(process)
        machine.ip("link set lo up")
        yield machine


@contextmanager
def laptop_and_phone():
    if missing := [tool for tool in ("unshare", "nsenter", "ip") if not shutil.which(tool)]:
        pytest.skip(f"Network namespaces need Linux and {', '.join(missing)}.")
    unshare = ["unshare", "--map-root-user", "--net"]
    tried = subprocess.run([*unshare, "ip", "link", "add", "type", "veth"], capture_output=True, text=True)
    if tried.returncode:
        pytest.skip(f"Network namespaces may not be made here: {tried.stderr.strip()}")
    with ExitStack() as stack:
        laptop = stack.enter_context(_machine(*unshare))
        phone = stack.enter_context(_machine(*laptop.enter, "unshare", "--net"))
        laptop.ip(f"link add wlan0 type veth peer name wlan0 netns {phone.process.pid}")
        for machine, address in ((laptop, LAPTOP), (phone, PHONE)):
            machine.ip(f"address add {address}/24 dev wlan0", "link set wlan0 up")
        laptop.bring_up("wlan0")
        phone.bring_up("wlan0")
        yield laptop, phone
