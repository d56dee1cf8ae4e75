"""Who handed in which files: the layouts of a download, and the limits. Nothing here runs any code."""
