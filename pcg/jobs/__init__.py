"""Running jobs: in this process, in a pool of workers, or on a Dask cluster."""
