"""Pictures to send, and ways to send and fetch them."""

from io import BytesIO

from PIL import Image


def saved(image, format="PNG", **options):
    image.save(written := BytesIO(), format, **options)
    return written.getvalue()


def plain(colour, size=(40, 30)):
    return saved(Image.new("RGB", size, colour))


def put(seat, who, photo, **headers):
    address = f"/api/tables/{seat.table_id}/characters/{who}/portrait"
    return seat.client.put(address, data=photo, headers={"Authorization": f"Bearer {seat.key}"} | headers)


def fetched(seat, who):
    return seat.get(f"/characters/{who}/portrait")
