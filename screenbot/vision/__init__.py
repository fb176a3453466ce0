"""An image in, a reading out. Nothing here captures or clicks."""
