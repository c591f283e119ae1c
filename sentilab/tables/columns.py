"""Find a table's columns by their usual names."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from sentilab.errors import UserError
from sentilab.settings import AUTO

_USUAL = {
    "text": "text texts text_a review reviews review_text review_body comment comments content "
    "sentence body feedback message tweet 文本 评论 评价 内容 评论内容 评价内容 评论文本 句子 正文 "
    "点评 留言 反馈 評論 內容",
    "label": "label labels sentiment polarity class rating ratings star stars star_rating score "
    "标签 情感 情感标签 情感倾向 情感极性 情绪 极性 倾向 评分 星级 打分 標籤 評分",
    "aspect": "aspect aspects aspect_term term 方面 方面词 属性 属性词 评价对象",
    "domain": "domain category cat 领域 类别 品类 分类 領域",
}


def fold(name: str) -> str:
    """The same for spellings that differ in case, in width, or in the space around them."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("\ufeff", "").casefold().split())


def column_key(name: str) -> str:
    """The same for `Review Text`, `review_text` and `reviewText`."""
    return re.sub("[ _-]", "", fold(name))


USUAL_NAMES = {role: set(map(column_key, names.split())) for role, names in _USUAL.items()}


def find_column(
    header: Sequence[str],
    role: str,
    wanted: str | None,
    file: str,
    option: str,
    taken: Collection[str | None] = (),
) -> int | None:
    """The column named `wanted`; for `auto`, the one with a usual name for `role`, if there is one.

    `option` is how the user names a column for this role. Those `taken` have another role.
    """
    if wanted is None:
        return None
    keys = USUAL_NAMES[role] if wanted == AUTO else {column_key(wanted)}
    found = [at for at, name in enumerate(header) if column_key(name) in keys]
    found = [at for at in found if wanted != AUTO or header[at] not in taken]
    if len(found) > 1:
        found = [at for at in found if header[at] == wanted] or found
    if len(found) > 1:
        problem = f"has several columns that may be the {role}: {[header[at] for at in found]}"
    elif not found and wanted != AUTO:
        problem = f"has no column {wanted!r}"
    elif not found and role in ("text", "label"):
        problem = f"has no column with a usual name for the {role}"
    else:
        return found[0] if found else None
    listed = [name[:40] for name in header]
    raise UserError(f"{file} {problem}. Its columns are {listed}.\nName one with {option}NAME.")


def unused_name(name: str, taken: Sequence[str]) -> str:
    candidates = (f"{name}_{n}" if n > 1 else name for n in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate not in taken)
