"""The `scarbook` command."""


def main() -> None:
    # gevent must patch the standard library before anything that uses it is imported.
    from gevent import monkey

    monkey.patch_all()

    from webapp.cli.commands import scarbook
    from webapp.cli.console import tolerate_any_letter
    from webapp.cli.log import keep_keys_out_of_the_log

    keep_keys_out_of_the_log()
    tolerate_any_letter()
    scarbook()
