version: 2
description: older releases of widely used libraries
