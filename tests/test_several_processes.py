"""A real Ray cluster on loopback, and training under ``accelerate launch``."""

import json
import os
import signal
import socket
import subprocess
import sys

import pytest
import torch
from reading_samples import ROWS
from safetensors.torch import load_file

import hopsmith
from hopsmith import HopsmithError, Observer, ReaderSettings
from hopsmith.runtime.workers import Workers


@pytest.fixture(scope="module")
def cluster(shared_cache):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # keeps it to loopback everywhere
        patch.setenv("HOPSMITH_CACHE", str(shared_cache))
        import ray

        context = ray.init(
            "local", num_cpus=2, num_gpus=0, include_dashboard=False, object_store_memory=2**27
        )
        assert context.address_info["gcs_address"].startswith("127.0.0.1")
        yield ray
        ray.shutdown()


def test_a_unit_whose_worker_is_killed_runs_again_in_its_place(cluster, tmp_path):
    def job(model, unit):
        if unit == 3 and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return model + str(unit)

    assert list(Workers(str, "m", ray="auto").map(job, range(5))) == [f"m{n}" for n in range(5)]
    assert (tmp_path / "killed").exists()


def test_a_workers_error_is_its_plain_message(cluster, questions, tmp_path):
    with pytest.raises(HopsmithError, match=r"^\S+ is not a reader's folder"):
        hopsmith.predict_answers(questions, reader=tmp_path, ray="auto")


@pytest.mark.shipped
def test_a_cluster_gives_the_same_predictions(cluster, questions):
    assert hopsmith.predict_answers(questions, ray="auto") == hopsmith.predict_answers(questions)


@pytest.mark.shipped
def test_a_cluster_gives_the_same_records_though_a_worker_dies(cluster, harbour, cache_folder):
    class Killer(Observer):
        def advance(self, stage, done, total, note=""):
            if stage == "Writing and checking" and done == 0:
                os.kill(cluster.get(cluster.remote(lambda: os.getpid()).remote()), signal.SIGKILL)

    alone = hopsmith.generate(harbour, n=3)
    next(cache_folder.glob("*.sqlite")).unlink()
    assert list(hopsmith.Generation(harbour, n=3, ray="auto", observer=Killer())) == alone


def test_no_cluster_is_started_unasked():
    with pytest.raises(HopsmithError, match="running Ray cluster"):
        Workers(str, ray="local")


def test_two_processes_train_the_model_that_one_does(tiny_bert, tmp_path):
    data, config = tmp_path / "questions.json", tmp_path / "reader.toml"
    data.write_text(json.dumps(ROWS[1:]))  # one has no span, so its process leaves two heads idle
    config.write_text(
        f"base = '{tiny_bert}'\nwidth = 8\nlayers = 1\nepochs = 9\nunanswerable = 0\n"
        "learning_rate = 0.01"
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--cpu", "--num_processes", "2"]
    train = ["-m", "hopsmith", "train", "reader", data, "--config", config, "-o", tmp_path / "two"]
    shared = os.environ | {"WORLD_SIZE": "2", "GLOO_SOCKET_IFNAME": "lo"}
    runs = [
        subprocess.Popen(
            [*launch, "--main_process_port", port, *train],
            env=shared | {"RANK": rank, "LOCAL_RANK": rank},
        )
        for rank in "01"
    ]
    try:
        assert [run.wait(120) for run in runs] == [0, 0]
    finally:
        for run in runs:
            run.kill()
    hopsmith.train_reader(tmp_path / "one", examples=[data], settings=ReaderSettings.read(config))
    one, two = (load_file(tmp_path / name / "weights.safetensors") for name in ("one", "two"))
    torch.testing.assert_close(one["support.weight"], two["support.weight"], atol=1e-3, rtol=0)
