"""Frame files written for the tests, with the three kinds of damage that PropBank's have."""

import io
import zipfile

BREW = """<?xml version="1.0" encoding="utf-8"?>
<frameset><predicate lemma="brew_up">
<roleset id="brew_up.07" name="make a hot drink">
  <aliases><alias pos="v">brew_up</alias><alias pos="n">brew</alias></aliases>
  <roles>
    <role descr="tea maker" f="pag" n="0"><rolelinks>
      <rolelink class="preparing-26.3" resource="VerbNet" version="verbnet3.4">agent</rolelink>
      <rolelink class="Cooking_creation" resource="FrameNet" version="1.7">cook</rolelink>
    </rolelinks></role>
    <role descr="tea &amp; such" f="PPT" n="1"/>
    <role descr="where" f="LOC" n="m"/>
  </roles>
  <example name="plain" src="">
    <text>Ada brewed green tea up</text>
    <propbank><rel relloc="1 4">brewed up</rel>
      <arg type="ARG1" start="2" end="3">green tea</arg>
      <arg type="ARG0" start="?" end="?">Ada</arg>
    </propbank>
  </example>
</roleset>
<roleset id="buy.01" name="get for money">
  <aliases><alias pos="v">buy</alias></aliases>
  <roles><role descr="who pays" f="PAG" n="0"/></roles>
</roleset>
</predicate></frameset>
"""
DAMAGED = [
    BREW.replace('src=""', "src=my notes"),
    BREW.replace("</example>", "</example></example>"),
    BREW.replace("Ada</arg>", "Ada</rel>"),
]


def archive(text=BREW):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as stream:
        stream.writestr("propbank-frames-abc/frames/brew.xml", text)
    return data.getvalue()
