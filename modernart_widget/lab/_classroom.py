"""`lab.pool` lives in the classroom, and lazy_loader cannot reach outside a package."""

from modernart_widget.classroom.pool.pooling import pool as pool
