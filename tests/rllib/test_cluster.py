import subprocess

import pytest

from pylagoon.rllib import cluster

ADDRESS = "127.0.0.1:6379"
SMALL = ("--set=worlds=16", "--set=episode_ticks=60", "--set=budget=0.002")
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


@pytest.fixture
def add_node(network):
    def add(cpus):
        print(cpus, file=nodes.stdin, flush=True)
        assert "ready\n" in nodes.stdout

    with (
        cluster.loopback_only(),
        network.start("python", "-c", NODES, stdin=subprocess.PIPE, stderr=None) as nodes,
    ):
        yield add


def test_two_nodes_evaluate_as_one_core_does_and_train(network, add_node, tmp_path):
    evaluation = ("eval", "survival", "--seeds=1,2", *SMALL)
    # With no CPU of its own, the head must send all the work to the other node.
    add_node(cpus=0)
    refused = network.run("pylagoon", *evaluation, "--address", ADDRESS)
    assert refused.returncode == 2
    assert "The cluster has 0 CPUs" in refused.stderr

    add_node(cpus=2)
    assert network.answer(*evaluation, "--address", ADDRESS) == network.answer(*evaluation)
    logs = network.folder.glob("ray/session_latest/logs/worker-*.out")
    assert any("_measure" in log.read_text() for log in logs)

    training = ("train", "survival", "--engine=rllib", "--runners=1", "--set=budget=1e-4")
    small = ("--set=batch=256", "--set=episode_ticks=40", "--save", tmp_path / "brain.npz")
    assert network.answer(*training, *small, "--address", ADDRESS)["samples"] >= 256
    assert network.tries_to_leave() == 0
