"""Where `mq` starts as a process of its own."""

import gc


def run() -> None:
    # Nearly all that start-up makes stays to the end, so the garbage collector need not keep searching it.
    gc.set_threshold(100_000)
    from mqcli.main import main

    try:
        main(prog_name="mq")
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
