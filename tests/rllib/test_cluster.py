ADDRESS = "127.0.0.1:6379"
SMALL = ("--set=worlds=16", "--set=episode_ticks=60", "--set=budget=0.002")


def test_two_nodes_evaluate_as_one_core_does(network, add_node):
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
    assert network.tries_to_leave() == 0
