version: 1
name: shop
description: our own names
parameters:
  name: { description: What takes the place of len., default: count }
