"""Which characters are NPCs on the bench, and a stamp for each table's."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("tables", sa.Column("bench", sa.Text, nullable=False, server_default=""))
    op.add_column("characters", sa.Column("backstage", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("characters_by_place", "characters", ["table_id", "backstage"])
