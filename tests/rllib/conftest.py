"""Ray's ways of staying on loopback lean on its internals, so no test starts it in the open."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from pylagoon.rllib import cluster

BIN = Path(sys.executable).parent
LISTENING = "0A"
# Ray lowers its workers' priority, and on a busy machine they would then start too late for it.
ENVIRONMENT = {"RAY_worker_niceness": "0", "OMP_NUM_THREADS": "1"}
# Ray's own cluster for tests, since `ray start` joins none that is kept to loopback. Each line of
# input adds a node with that many CPUs, the first being the head.
NODES = """
import sys
from ray.cluster_utils import Cluster

nodes = Cluster()
for cpus in sys.stdin:
    nodes.add_node(
        num_cpus=int(cpus), node_ip_address="127.0.0.1", gcs_server_port=6379,
        include_dashboard=False,
    )
    print("ready", flush=True)
nodes.shutdown()
"""


class Network:
    """A Linux network namespace with only loopback, which runs the programs of this Python."""

    def __init__(self, pid, folder):
        self._pid, self.folder = pid, folder

    def start(self, program, *args, **options):
        enter = ["nsenter", f"--target={self._pid}", "--user", "--net", "--preserve-credentials"]
        environment = {**os.environ, **ENVIRONMENT, "RAY_TMPDIR": str(self.folder)}
        command = [*enter, BIN / program, *args]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=environment, text=True, **pipes | options)

    def run(self, program, *args, **options):
        with self.start(program, *args, **options) as process:
            printed = process.communicate()
        return subprocess.CompletedProcess(args, process.returncode, *printed)

    def answer(self, *args):
        done = self.run("pylagoon", *args, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def listeners(self):
        """The addresses that TCP servers are bound to, as the kernel writes them."""
        rows = [*self._table("tcp"), *self._table("tcp6")]
        return {row[1].partition(":")[0] for row in rows if row[3] == LISTENING}

    def tries_to_leave(self):
        names, counts = self._table("snmp")[:2]
        return int(counts[names.index("OutNoRoutes")])

    def _table(self, name):
        text = Path(f"/proc/{self._pid}/net/{name}").read_text()
        return [line.split() for line in text.splitlines()]


@pytest.fixture
def network():
    if sys.platform != "linux":
        pytest.skip("only Linux has network namespaces")
    hold = "ip link set lo up && echo ready && exec cat"
    command = ["unshare", "--map-root-user", "--net", "sh", "-c", hold]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    # Ray's sockets need a shorter path than pytest's folders have.
    with subprocess.Popen(command, text=True, **pipes) as holder, TemporaryDirectory() as folder:
        assert holder.stdout.readline() == "ready\n", "could not make a network namespace"
        yield Network(holder.pid, Path(folder))


@pytest.fixture
def add_node(network):
    """`add_node(cpus)` grows a cluster whose head is at 127.0.0.1:6379."""

    def add(cpus):
        print(cpus, file=nodes.stdin, flush=True)
        assert "ready\n" in nodes.stdout

    with (
        cluster.loopback_only(),
        network.start("python", "-c", NODES, stdin=subprocess.PIPE, stderr=None) as nodes,
    ):
        yield add
