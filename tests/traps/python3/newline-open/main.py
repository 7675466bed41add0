open("f", "wb").write("a\r\nb\r\n")
print open("f").read().count("\n"), [l.rstrip("\n") for l in open("f")] == ["a", "b"]
