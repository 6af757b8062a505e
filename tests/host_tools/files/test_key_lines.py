from host_tools.files.key_lines import key_lines

AWKWARD = '''# [not.a.heading] a = 1
text = """
[inside]
b = 2
"""
list = [  # ] does not close it
  "]", '#',
  [1, 2],
]
dotted . "a.b" = 1

[outer.inner]
inline = { one = 1, two = { three = "}" } }
  [ outer ]  # after its own part
last = 'x = "'
[[many]]
key = 1'''


def test_each_key_has_its_line_whatever_strings_and_comments_hold():
    assert key_lines(AWKWARD) == {
        ("text",): 2,
        ("list",): 6,
        ("dotted",): 10,
        ("dotted", "a.b"): 10,
        ("outer",): 14,
        ("outer", "inner"): 12,
        ("outer", "inner", "inline"): 13,
        ("outer", "inner", "inline", "one"): 13,
        ("outer", "inner", "inline", "two"): 13,
        ("outer", "inner", "inline", "two", "three"): 13,
        ("outer", "last"): 15,
        ("many",): 16,
        ("many", "key"): 17,
    }
