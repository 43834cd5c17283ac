"""Whether the GM has put the invitation on the shared screen."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("tables", sa.Column("invitation_shown", sa.Integer))
