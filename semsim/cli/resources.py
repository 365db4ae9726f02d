"""`semsim resources`: list, fetch and build language resources."""

import argparse
from pathlib import Path

from semsim.cli import options
from semsim.errors import InputError
from semsim.runtime import environment
from semsim.runtime.files import check_writable


def register(commands: options.Commands) -> None:
    summary = "List, fetch and build language resources."
    parser = options.add_command(commands, "resources", list_resources, summary)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    summary = "Show what is there and what is missing (the default)."
    options.add_command(actions, "list", list_resources, summary)

    summary = "Download what is missing or damaged."
    fetch = options.add_command(actions, "fetch", fetch_resources, summary)
    fetch.add_argument("names", nargs="*", metavar="NAME", help="default: what the app needs")
    fetch.add_argument("--model", help="fetch what this model needs")
    options.add_language(fetch)
    options.add_fast(fetch, "leave out the large network")
    fetch.add_argument(
        "--from", dest="source", type=Path, metavar="FOLDER", help="copy from a folder instead"
    )

    summary = "Build word vectors or an ESA space from your own texts."
    build = options.add_command(actions, "build", build_resource, summary)
    build.add_argument("kind", choices=["window", "dependency", "esa"])
    build.add_argument(
        "corpus", nargs="+", type=Path, help="text files, folders of them, or a MediaWiki XML dump"
    )
    build.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    build.add_argument("--dimensions", type=int, default=1000, metavar="N", help="default: 1000")


def list_resources(args: argparse.Namespace) -> None:
    from semsim import resources
    from semsim.lang import registry  # noqa: F401 (each language adds its parser)

    print(f"Resources in {resources.home() / 'resources'}")
    needed = resources.first_run(environment.is_fast())
    for name, resource in resources.CATALOGUE.items():
        if resources.locate(resource):
            state = "ready"
        elif resource in needed:
            state = "missing"
        else:
            state = "optional"
        print(f"  {name:<21} {state:<9}{resource.download_bytes / 1e6:4.0f} MB  {resource.title}")
    print(f"  {'wordnet':<21} {'ready':<9}{'':7}  WordNet 3.0, part of the package")
    print("Fetch with: semsim resources fetch [NAME] [--fast] [--from FOLDER]")


def fetch_resources(args: argparse.Namespace) -> None:
    from semsim import resources
    from semsim.pipeline.scoring import models

    for name in args.names:
        if name not in resources.CATALOGUE:
            known = ", ".join(resources.CATALOGUE)
            raise InputError(f'There is no resource "{name}" to fetch. Use: {known}')
    names = list(args.names)
    if args.model or args.language:
        names += models.load(args.model, args.language, args.fast).pipeline.downloads
    wanted = [resources.CATALOGUE[name] for name in dict.fromkeys(names)]
    if not wanted:
        wanted = resources.first_run(environment.is_fast(args.fast))
    if args.source:
        for resource in wanted:
            resources.install_from(resource, args.source)
    else:
        resources.require_all(wanted)
    print(f"Ready, in {resources.home() / 'resources'}")


def build_resource(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from semsim.workflows.building import corpus
    from semsim.workflows.building.concepts import build_concepts
    from semsim.workflows.building.vectors import DESIGNS, build_vectors, parse_in_batches

    check_writable(args.output, corpus.files(args.corpus))
    if args.kind == "esa":
        space = build_concepts(
            lambda: tqdm(corpus.documents(args.corpus), unit=" documents", disable=None)
        )
        space.save(args.output)
        role = "esa-wikipedia"
        terms, documents = space.weights.shape
        size = f"{terms:,} terms in {documents:,} documents"
    else:
        passages = tqdm(corpus.passages(args.corpus), unit=" passages", disable=None)
        vectors = build_vectors(parse_in_batches(passages), DESIGNS[args.kind], args.dimensions)
        vectors.save(args.output)
        role = "lemma-vectors" if args.kind == "window" else "form-vectors"
        words, dimensions = vectors.table.shape
        size = f"{words:,} words in {dimensions:,} dimensions"
    print(f"Built {size}. Use it with: semsim train --resource {role}={args.output}")
