"""The inputs of the bundled problems, one module each, for scripts/generate-testdata."""
