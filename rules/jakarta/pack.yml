version: 2
description: "Java EE 8 and its javax packages to Jakarta EE 9.1"
parameters:
  framework:
    description: The Maven group of a framework that a later step raises, with the libraries that it manages.
    default: ""
