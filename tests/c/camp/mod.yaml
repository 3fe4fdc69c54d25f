name: camp
version: 1.2.0
description: A little of everything, for the C interface's tests
