"""Small documents that several tests share."""

RULE = "#" * 80

STORY = f"""{RULE}
# meta-info :: sent_id = story-1 :: type = full
# :: snt1
Index: 1   2     3  4    5   6    7    8
Words: Ann woke  up and  put it   back on
Word Gloss (en): Ann\twake.PST up and put.PST 3SG back on
Translation(Spanish): Ann se despertó

# sentence level graph:
# checked against the recording
(s1a / and
\t:op1 (s1w / wake-01 :ARG1 (s1p / person :name (s1n / name :op1 "Ann"))
\t\t:aspect performance)
\t:op2 (s1p2 / put-on-08 :ARG0 s1p :mod (s1f / #Forn) :polarity -))

# alignment:
s1a: 4-4
s1w: 2-3
s1p: 1-1
s1n: 0-0
s1p2: 5-5, 8-8
s1f: 0-0

# document level annotation:
(s1s0 / sentence
    :temporal ((document-creation-time :before s1w) (s1w :after s1p2)))


{RULE}
# meta-info :: sent_id = story-2
# :: snt2
Index: 1
Words: Well

# sentence level graph:

# alignment:

# document level annotation:


{RULE}
# meta-info :: sent_id = story-3
# :: snt3
Index: 1   2
Words: She left

# sentence level graph:
(s3l / leave-11 :ARG0 (s3p / person :refer-person 3rd))

# alignment:
s3l: 2-2
s3p: 1-1

# document level annotation:
(s3s0 / sentence
    :coref ((s1p :same-entity s3p))
    :temporal ((s1p2 :after s3l)))


"""

TREES = """# newdoc
# sent_id = mar-1
# text = Vino del mar
# a remark in free text
1\tVino\tvenir\tVERB\t_\tNumber=Sing|Person=3\t0\troot\t0:root\t_
1.1\tfue\tir\tVERB\t_\t_\t_\t_\t1:conj\tCopyOf=1
2-3\tdel\t_\t_\t_\t_\t_\t_\t_\t_
2\tde\tde\tADP\t_\t_\t4\tcase\t4:case\t_
3\tel\tel\tDET\t_\t_\t4\tdet\t4:det\t_
4\tmar\tmar\tNOUN\t_\t_\t1\tobl\t1:obl\tA=1|A=2

# sent_id = mar-2
# text = Hay 100 000 peces
1\tHay\thaber\tVERB\t_\t_\t0\troot\t_\t_
2\t100 000\t100 000\tNUM\t_\t_\t3\tnummod\t_\t_
3\tpeces\tpez\tNOUN\t_\tNumber=Plur\t1\tobj\t_\t_

"""

AMR = """# ::id dogs.1 ::annotator x
# ::snt Ann's dogs bark.
# ::tok Ann 's dogs bark .
(b / bark-01~e.3
   :ARG0 (d / dog~e.2 :poss~e.1 (p / person :name (n / name :op1 "Ann"~e.0))))

# ::id dogs.2
# ::snt They howl
# ::alignments 0-1.1 1-1
(h / howl-01 :ARG0 (t / they))

"""

TEXT = "The café opened. Dr. Lee didn't come!\nIt's late\n"
