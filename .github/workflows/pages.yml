# Publishes the site, so that links have a public address. In the repository's settings, set the
# source of Pages to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/arbiter-arena
            target
          key: build-${{ hashFiles('environment.yml', 'Cargo.lock') }}
      - id: pages
        uses: actions/configure-pages@v6
      - run: ./x build
        env:
          ARENA_PUBLIC_URL: ${{ steps.pages.outputs.base_url }}/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v5
