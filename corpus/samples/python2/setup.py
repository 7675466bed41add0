from distutils.core import setup

setup(
    name="ledger",
    version="0.3",
    description="Splits shared expenses",
    packages=["ledger"],
    scripts=["bin/ledger"],
    classifiers=[
        "Programming Language :: Python :: 2",
        "Programming Language :: Python :: 2.7",
    ],
)
