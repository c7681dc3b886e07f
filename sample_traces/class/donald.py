def hanoi(disks, source, target, spare):
    if disks:
        hanoi(disks - 1, source, spare, target)
        print(f"Move disk {disks} from {source} to {target}")
        hanoi(disks - 1, spare, target, source)


hanoi(3, "A", "C", "B")
