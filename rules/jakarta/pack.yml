version: 1
name: jakarta
description: "Java EE 8 and its javax packages to Jakarta EE 9.1"
