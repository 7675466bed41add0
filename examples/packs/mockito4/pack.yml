version: 2
description: Mockito 1 to 4
upgrade: { component: org.mockito:mockito-core, to: 4.11.0 }
afterwards: [{ no-use-of: org.mockito.Matchers }, { no-use-of: org.mockito.runners }]
