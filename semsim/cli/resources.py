"""`semsim resources`: list, fetch and build language resources."""

import argparse
from pathlib import Path

from semsim.cli.options import Commands, add_command
from semsim.errors import InputError
from semsim.runtime.files import check_writable


def register(commands: Commands) -> None:
    parser = add_command(commands, "resources", "List, fetch and build language resources.")
    parser.set_defaults(run=list_resources)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    add_command(actions, "list", "Show what is there and what is missing (the default).")

    fetch = add_command(actions, "fetch", "Download what is missing or damaged.")
    fetch.add_argument("names", nargs="*", metavar="NAME", help="default: parser and encoder")
    fetch.add_argument(
        "--from", dest="source", type=Path, metavar="FOLDER", help="copy from a folder instead"
    )
    fetch.set_defaults(run=fetch_resources)

    build = add_command(actions, "build", "Build word vectors or an ESA space from your own texts.")
    build.add_argument("kind", choices=["window", "dependency", "esa"])
    build.add_argument(
        "corpus", nargs="+", type=Path, help="text files, folders of them, or a MediaWiki XML dump"
    )
    build.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    build.add_argument("--dimensions", type=int, default=1000, metavar="N", help="default: 1000")
    build.set_defaults(run=build_resource)


def list_resources(options: argparse.Namespace) -> None:
    from semsim import resources

    print(f"Resources in {resources.home() / 'resources'}")
    for name, resource in resources.CATALOGUE.items():
        absent = "missing" if resource in resources.FIRST_RUN else "optional"
        state = "ready" if resources.locate(resource) else absent
        print(f"  {name:<10} {state:<9}{resource.download_bytes / 1e6:4.0f} MB  {resource.title}")
    print(f"  {'wordnet':<10} {'ready':<9}{'':7}  WordNet 3.0, part of the package")
    print("Fetch with: semsim resources fetch [NAME] [--from FOLDER]")


def fetch_resources(options: argparse.Namespace) -> None:
    from semsim import resources

    if unknown := [name for name in options.names if name not in resources.CATALOGUE]:
        known = ", ".join(resources.CATALOGUE)
        raise InputError(f'There is no resource "{unknown[0]}" to fetch. Use: {known}')
    for resource in [resources.CATALOGUE[name] for name in options.names] or resources.FIRST_RUN:
        if options.source:
            resources.install_from(resource, options.source)
        else:
            resources.require(resource)
    print(f"Ready, in {resources.home() / 'resources'}")


def build_resource(options: argparse.Namespace) -> None:
    from tqdm import tqdm

    from semsim.building import corpus
    from semsim.building.concepts import build_concepts
    from semsim.building.vectors import DESIGNS, build_vectors, parse_in_batches

    check_writable(options.output, corpus.files(options.corpus))
    if options.kind == "esa":
        space = build_concepts(
            lambda: tqdm(corpus.documents(options.corpus), unit=" documents", disable=None)
        )
        space.save(options.output)
        role, size = "esa-wikipedia", "{:,} terms in {:,} documents".format(*space.weights.shape)
    else:
        passages = tqdm(corpus.passages(options.corpus), unit=" passages", disable=None)
        vectors = build_vectors(
            parse_in_batches(passages), DESIGNS[options.kind], options.dimensions
        )
        vectors.save(options.output)
        role = "lemma-vectors" if options.kind == "window" else "form-vectors"
        size = "{:,} words in {:,} dimensions".format(*vectors.table.shape)
    print(f"Built {size}. Use it with: semsim train --resource {role}={options.output}")
