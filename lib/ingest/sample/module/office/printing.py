"""Sends labels and manifests to the depot's printers."""

import subprocess
import tempfile

DOCK_PRINTER = "dock-1"
OFFICE_PRINTER = "office"


class PrintError(Exception):
    """The printer refused a job."""


def spool(printer, text, copies=1):
    """Prints a text, and returns the job's id."""
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as page:
        page.write(text)
        page.flush()
        command = f"lp -d {printer} -n {int(copies)} {page.name}"
        job = subprocess.run(command, shell=True, capture_output=True, text=True)
    if job.returncode != 0:
        raise PrintError(f"{printer}: {job.stderr.strip()}")
    return job_id(job.stdout)


def job_id(answer):
    """The id in an answer such as "request id is dock-1-42 (1 file(s))"."""
    return answer.split()[3]


def print_label(crate, printer=DOCK_PRINTER):
    """Prints a label for each of a crate's two long sides."""
    return spool(printer, f"{crate.label}\n{crate.city}\n{crate.mass} kg\n", copies=2)


def print_manifest(crates):
    lines = [f"{crate.label:<16}{crate.city:<20}{crate.mass:>6}" for crate in crates]
    return spool(OFFICE_PRINTER, "\n".join(lines))
