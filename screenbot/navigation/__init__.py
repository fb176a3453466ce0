"""All that is read and pressed other than cells. The loop knows only `interface`."""
