"""Turns HTML on standard input into the PDF file named by the first argument.

It runs as a process of its own and imports nothing of ours: WeasyPrint is slow to load, hungry
for memory, and would stall every other request from a thread.
"""

import importlib
import sys

NO_PANGO = 3


def main(target: str) -> int:
    try:
        weasyprint = importlib.import_module("weasyprint")
    except OSError:
        return NO_PANGO
    # Its default fetcher would read any file or address that the page names.
    fetcher = weasyprint.urls.URLFetcher(allowed_protocols={"data"})
    page = weasyprint.HTML(string=sys.stdin.buffer.read().decode(), url_fetcher=fetcher)
    page.write_pdf(target)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
