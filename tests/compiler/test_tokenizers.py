import subprocess
import sys

import pytest

OURS = "from playbook_ls.compiler.tokenizers import count; print(count('Tide tables, twice a day.', 'o200k'))"
THEIRS = "import bpe_openai; print(len(bpe_openai.get_encoding('o200k_base').encode('Tide tables, twice a day.')))"


def printed(*lines):
    return subprocess.check_output([sys.executable, "-c", "\n".join(lines)], text=True).split()


@pytest.mark.parametrize("lines", [(OURS, THEIRS), (THEIRS, OURS)])
def test_a_program_can_use_the_tokenizers_package_too(lines):
    first, second = printed(*lines)
    assert first == second


def test_counting_leaves_the_slow_wrapper_unloaded():
    assert printed(OURS, "import sys; print('bpe_openai' in sys.modules)")[1] == "False"
