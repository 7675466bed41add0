- before: |
    from pkg_resources import DistributionNotFound, get_distribution
    try:
        VERSION = get_distribution("shop").version
    except DistributionNotFound:
        VERSION = None
  after: |
    import importlib.metadata
    try:
        VERSION = importlib.metadata.version("shop")
    except importlib.metadata.PackageNotFoundError:
        VERSION = None
- before: |
    import pkg_resources
    PAGE = pkg_resources.resource_string(__name__, "page.html")
  after: |
    import importlib.resources
    PAGE = importlib.resources.files(__name__).joinpath("page.html").read_bytes()
- unchanged: |
    import pkg_resources
    pkg_resources.declare_namespace(pkg_resources.get_distribution("shop").version)
- files: { setup.py: "setup(python_requires='>=3.7')" }
  unchanged: |
    import pkg_resources
    VERSION = pkg_resources.get_distribution("shop").version
