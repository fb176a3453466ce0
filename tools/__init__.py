"""Commands that make files which the project keeps."""
