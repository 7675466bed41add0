id: pillow-10
language: python
message: Pillow 10 knows these filters only by their other names.
safety: safe
when: { upgrades-to: pillow >=10 }
operations:
  - move-name:
      PIL.Image.ANTIALIAS: PIL.Image.LANCZOS
      PIL.Image.LINEAR: PIL.Image.BILINEAR
      PIL.Image.CUBIC: PIL.Image.BICUBIC
examples:
  - files: { requirements.txt: Pillow==10.0.0 }
    before: |
      from PIL import Image
      small = picture.resize(size, Image.ANTIALIAS)
    after: |
      from PIL import Image
      small = picture.resize(size, Image.LANCZOS)
