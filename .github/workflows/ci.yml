name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    # .ci/run is written for a bare Debian. The init reaps the processes that the tests kill.
    container:
      image: debian:12
      options: --init
    steps:
      - run: apt-get update -q && apt-get install -q -y --no-install-recommends bzip2 ca-certificates git libicu72 procps
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: .ci/run
